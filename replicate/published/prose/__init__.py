"""What a paper states in its text: its protocol, its data, its names and its own method."""
