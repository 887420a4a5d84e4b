"""The Rollwright server. Its modules are private: the public Python API is the `rollwright` package."""
