"""From a document to an extract: the problem, the toolbox and the one generation loop."""
