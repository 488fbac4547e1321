"""Pure joins around the analysers: what each is asked, and how its answer enters the figure."""
