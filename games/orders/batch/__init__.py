"""The batch of `Name: order` lines that a GM pastes."""
