"""Getting at the files of a source, whatever its format."""
