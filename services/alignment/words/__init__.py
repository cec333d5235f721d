"""Word alignment: which word of one version answers to which word of another, and why."""
