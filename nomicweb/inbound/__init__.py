"""Mail that comes in: storing it, finding what its sender wrote, and handing that to whoever asked."""
