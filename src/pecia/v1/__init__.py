"""gRPC messages and stubs, generated from proto/pecia/v1."""
