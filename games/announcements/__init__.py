"""What a GM says in public: announcements, and notes on reports."""
