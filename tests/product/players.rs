//! Positions as players of Connect Four, Hex and Gomoku write them.
