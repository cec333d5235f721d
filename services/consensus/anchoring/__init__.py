"""Where a decision stands in a build, and finding it again in the next."""
