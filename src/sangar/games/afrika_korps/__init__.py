"""Afrika Korps: platoons on a hex map of the Western Desert."""
