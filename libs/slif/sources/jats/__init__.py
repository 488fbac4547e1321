"""JATS, the XML of PubMed Central, bioRxiv and most publishers."""
