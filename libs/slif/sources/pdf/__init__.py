"""PDF, which holds only placed glyphs and marks. Its parts are found in this order:

`glyphs` and `lines` make words and lines; `pages` groups them into blocks and sets running heads aside; `captions`
finds the legends; `marks` and `sheet` add what is drawn; `tables` and `regions` claim their areas; `pairing` settles what lies
on different pages; `figures` renders the crops; `front` and `prose` give the reference and the body.
"""
