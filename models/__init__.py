"""Fetches the pretrained models from their publishers, and converts them to ONNX."""
