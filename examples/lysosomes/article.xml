<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Made-up Examples</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/slif.example.1</article-id>
      <title-group><article-title>Starvation gathers lysosomes around the nucleus (made-up example)</article-title></title-group>
      <contrib-group>
        <contrib contrib-type="author"><name><surname>Example</surname><given-names>Ada</given-names></name></contrib>
        <contrib contrib-type="author"><name><surname>Sample</surname><given-names>Ben</given-names></name></contrib>
      </contrib-group>
      <pub-date><year>2024</year></pub-date>
      <permissions><license xlink:href="https://creativecommons.org/licenses/by/4.0/"/></permissions>
      <abstract><p>This paper is made up: its data and images were drawn to show how SLIF works. In human HeLa cells, starvation moves LAMP1-positive lysosomes towards the nucleus, and delivery of cargo to them needs RAB7.</p></abstract>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Results</title>
      <p>We followed lysosomes in human HeLa cells with an antibody to lysosome-associated membrane protein 1 (LAMP1). Lysosomes were scattered in fed cells and gathered around the nucleus after starvation (<xref ref-type="fig" rid="f1">Figure 1A</xref>). Lipidated LC3 rose over the same hours, a sign of autophagy (<xref ref-type="fig" rid="f1">Figure 1B</xref>). Refeeding reversed the clustering (<xref ref-type="fig" rid="f1">Figure 1A, C</xref>).</p>
      <p>Microtubules and mitochondria kept their shape in starved cells (<xref ref-type="fig" rid="f2">Figure 2A</xref>). Depletion of RAB7 slowed the delivery of dextran to lysosomes (<xref ref-type="fig" rid="f2">Figure 2B</xref>). The antibodies are listed in Table 1.</p>
      <fig id="f1">
        <label>Figure 1</label>
        <caption>
          <title>Starvation moves lysosomes towards the nucleus in HeLa cells.</title>
          <p>(<bold>A</bold>) Confocal images of fed and starved HeLa cells stained for LAMP1 (green) and with DAPI (blue). Scale bar, 10 µm. (<bold>B</bold>) Western blot of LAMP1 and LC3 during starvation. Actin is the loading control. (<bold>C</bold>) Share of LAMP1 signal within 5 µm of the nucleus. Bars show the mean ± SD of three experiments.</p>
        </caption>
        <graphic xlink:href="figure1.jpg"/>
      </fig>
      <fig id="f2">
        <label>Figure 2</label>
        <caption>
          <title>Starved cells keep their cytoskeleton and need RAB7 for uptake.</title>
          <p>(<bold>A</bold>) Immunofluorescence of tubulin (green) and TOM20 (red) in starved HeLa cells. Nuclei were stained with DAPI (blue). Scale bar, 10 µm. (<bold>B</bold>) Dextran uptake over time in control cells and cells treated with siRAB7.</p>
        </caption>
        <graphic xlink:href="figure2.jpg"/>
      </fig>
      <table-wrap id="t1">
        <label>Table 1</label>
        <caption><p>Antibodies and their dilutions.</p></caption>
        <table>
          <thead><tr><th>Target</th><th>Host</th><th>Dilution</th><th>Use</th></tr></thead>
          <tbody>
            <tr><td>LAMP1</td><td>Mouse</td><td>1:200</td><td>Immunofluorescence</td></tr>
            <tr><td>TOM20</td><td>Rabbit</td><td>1:500</td><td>Immunofluorescence</td></tr>
            <tr><td>LC3</td><td>Rabbit</td><td>1:1000</td><td>Western blot</td></tr>
            <tr><td>Actin</td><td>Mouse</td><td>1:5000</td><td>Western blot</td></tr>
          </tbody>
        </table>
      </table-wrap>
    </sec>
  </body>
</article>
