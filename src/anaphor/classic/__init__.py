"""The resolver of Ng and Cardie (2002) and Ng (2004): two classifiers and best-first linking."""
