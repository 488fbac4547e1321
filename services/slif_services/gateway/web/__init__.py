"""The pages. They are drawn on the server; scripts only add comfort, apart from uploading and curating."""
