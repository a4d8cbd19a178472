"""The methods of KnowledgeBase, by topic."""
