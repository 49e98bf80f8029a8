//! The symbolic and 3D views of ARES, with camera, picking and theme.
