"""The one HTTP server: REST, SOAP and the web pages, over the same search, records and access rules."""
