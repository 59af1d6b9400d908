"""A learner's working folder, and the JupyterLab that opens on it."""
