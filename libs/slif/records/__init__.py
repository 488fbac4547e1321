"""Pydantic records that the stages, the store and the APIs exchange. Each module has a `.proto` twin."""
