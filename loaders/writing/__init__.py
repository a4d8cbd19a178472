"""What loaders write a part with."""
