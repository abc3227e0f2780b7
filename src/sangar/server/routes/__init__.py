"""HTTP only: each route reads a request, calls a service and sends its reply.

Those of `api` are public. The rest are the pages' own, and may change.
"""
