"""Every experiment of Ng and Cardie (2002) and Ng (2004), on any corpus."""
