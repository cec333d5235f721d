"""The alignment of the witnesses, the profile HMM, and the priors under which it is read."""
