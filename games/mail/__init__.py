"""Playing by mail: a postal seat's address, what letters add for their readers, and what replies do."""
