"""The JSON API. It reads published structs and calls the features' actions, as the pages do."""
