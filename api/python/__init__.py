"""The Python door. `ginsight.api` exports its public names."""
