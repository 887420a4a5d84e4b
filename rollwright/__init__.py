"""The public Python API of Rollwright."""
