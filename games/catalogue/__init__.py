"""The games that come with the site: one package for each family."""
