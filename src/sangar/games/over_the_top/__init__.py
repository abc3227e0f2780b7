"""Over The Top: First World War miniatures on a measured table."""
