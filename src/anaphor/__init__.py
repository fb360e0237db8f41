"""Fast, offline coreference resolution for English."""
