"""The build: from loaders to parts, and from parts to a published snapshot."""
