"""Moonshine tiny, run through onnxruntime and held to a word graph."""
