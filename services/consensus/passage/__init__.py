"""The wording of a passage, from copies that are ragged, abridged or rewritten in places."""
