"""PDF, which holds only placed glyphs and marks. Its parts are found in this order:

1. `glyphs` and `lines` make lines of text; `pages` groups them into blocks and sets running heads aside.
2. `captions` finds the legends.
3. `marks` and `sheet` add what is drawn; `tables` and `regions` claim their areas; `pairing` joins across pages.
4. `figures` renders the crops; `front` and `prose` give the reference and the body.
"""
