<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Made-up Examples</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/slif.example.3</article-id>
      <title-group><article-title>DNA damage stabilises p53 in the nucleoplasm (made-up example)</article-title></title-group>
      <contrib-group>
        <contrib contrib-type="author"><name><surname>Mockup</surname><given-names>Eli</given-names></name></contrib>
        <contrib contrib-type="author"><name><surname>Sample</surname><given-names>Ben</given-names></name></contrib>
      </contrib-group>
      <pub-date><year>2026</year></pub-date>
      <permissions><license xlink:href="https://creativecommons.org/licenses/by/4.0/"/></permissions>
      <abstract><p>This paper is made up: its data and images were drawn to show how SLIF works. Etoposide raises the level of p53 in the nuclei of human U2OS cells, and the protein's N terminus sets its half-life.</p></abstract>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Results</title>
      <p>Etoposide raised p53 throughout the nucleoplasm of human U2OS cells but not in their nucleoli (<xref ref-type="fig" rid="f1">Fig. 1a</xref>). The rise came before that of MDM2 and grew with the dose (<xref ref-type="fig" rid="f1">Fig. 1b,c</xref>).</p>
      <p>To find the region that makes p53 unstable, we made two truncations (<xref ref-type="fig" rid="f2">Fig. 2</xref>). Without its N terminus, p53 was stable even in untreated cells (Table 1).</p>
      <fig id="f1">
        <label>Figure 1</label>
        <caption>
          <title>p53 accumulates in the nucleus after DNA damage.</title>
          <p>(<bold>a</bold>) U2OS cells were left untreated or given 20 µM etoposide for 4 h, then stained for p53 (green) and fibrillarin (magenta). Scale bar, 10 µm. (<bold>b</bold>) Western blot of p53, MDM2 and GAPDH after the addition of etoposide. (<bold>c</bold>) Nuclear p53 intensity at rising concentrations of etoposide, relative to untreated cells.</p>
        </caption>
        <graphic xlink:href="figure1.jpg"/>
      </fig>
      <fig id="f2">
        <label>Figure 2</label>
        <caption>
          <title>Domain structure of p53 and its truncations.</title>
          <p>Numbers are amino acid residues. TAD, transactivation domain; PRD, proline-rich domain; TET, tetramerisation domain; CTD, C-terminal domain.</p>
        </caption>
        <graphic xlink:href="figure2.png"/>
      </fig>
      <table-wrap id="t1">
        <label>Table 1</label>
        <caption><p>Half-life of the p53 constructs.</p></caption>
        <graphic xlink:href="table1.png"/>
      </table-wrap>
    </sec>
  </body>
</article>
