#!/bin/sh
# Makes the figures and tables of report.tex.
set -e
parlc --dfa -o automaton.pdf
parlc --dfa -o matrix.tex
parlc --dfa --family names -o names.pdf
parlc --dfa --family names -o names.tex
parlc --dfa=tikz --family comments -o comments.tex
parlc --dfa --family numbers -o numbers.png
parlc program.parl --tokens -o tokens.tex
parlc program.parl --ast -o tree.pdf
parlc program.parl --ast --function tallest --types -o tallest.tex
parlc program.parl --ast --function tallest --top-down -o top-down.pdf
parlc program.parl --ast --function max --top-down --types -o max.png
parlc program.parl --ast=ascii --function max -o max.txt
parlc program.parl --symbols -o symbols.tex
parlc program.parl --listing -o listing.tex
parlvm slides program.parl --by line --from 22 --visit 2 --pages 2 -o slides.pdf
for view in tokens ast symbols listing; do
    parlc awkward.parl --no-warnings --$view -o awkward-$view.tex
done
