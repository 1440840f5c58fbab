from nomicweb.cli import main

raise SystemExit(main())
