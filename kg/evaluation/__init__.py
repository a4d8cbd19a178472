"""`kg evaluate`: one module for each task, which reads its test data and scores the knowledge base on it."""
