"""Each network, rebuilt from its published weights as an ONNX graph."""
