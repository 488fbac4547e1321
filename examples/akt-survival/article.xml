<?xml version="1.0" encoding="UTF-8"?>
<article xmlns:xlink="http://www.w3.org/1999/xlink" article-type="research-article">
  <front>
    <journal-meta><journal-title-group><journal-title>Journal of Made-up Examples</journal-title></journal-title-group></journal-meta>
    <article-meta>
      <article-id pub-id-type="doi">10.5555/slif.example.2</article-id>
      <title-group><article-title>An AKT inhibitor prolongs survival in a xenograft model (made-up example)</article-title></title-group>
      <contrib-group>
        <contrib contrib-type="author"><name><surname>Placeholder</surname><given-names>Cleo</given-names></name></contrib>
        <contrib contrib-type="author"><name><surname>Specimen</surname><given-names>Dev</given-names></name></contrib>
        <contrib contrib-type="author"><name><surname>Example</surname><given-names>Ada</given-names></name></contrib>
      </contrib-group>
      <pub-date><year>2025</year></pub-date>
      <permissions><license xlink:href="https://creativecommons.org/publicdomain/zero/1.0/"/></permissions>
      <abstract><p>This paper is made up: its data and images were drawn to show how SLIF works. An inhibitor of AKT shrinks tumours of human MCF-7 cells and prolongs the survival of their hosts.</p></abstract>
    </article-meta>
  </front>
  <body>
    <sec>
      <title>Results</title>
      <p>Animals bearing human MCF-7 tumours lived longer when given the AKT inhibitor (<xref ref-type="fig" rid="f1">Figure 1A</xref> and Table 1). The drug lowered the phosphorylation of AKT and S6K, and tumours shrank with the dose (<xref ref-type="fig" rid="f1">Figure 1B–C</xref>).</p>
      <p>We propose that the inhibitor cuts the signal from EGFR to mTOR and releases FOXO3 and BAD (<xref ref-type="fig" rid="f2">Figure 2</xref>).</p>
      <fig id="f1">
        <label>Figure 1</label>
        <caption>
          <title>AKT inhibition slows tumour growth.</title>
          <p>(<bold>A</bold>) Kaplan–Meier survival curves of mice given vehicle or the AKT inhibitor (n = 12 in each group). (<bold>B</bold>) Immunoblot of p-AKT, total AKT and p-S6K in MCF-7 cells treated with the inhibitor for 6 h. Actin is the loading control. (<bold>C</bold>) Tumour volume on day 21 at a low and a high dose. Bars show the mean ± SD.</p>
        </caption>
        <graphic xlink:href="figure1.jpg"/>
      </fig>
      <fig id="f2">
        <label>Figure 2</label>
        <caption>
          <title>Model of the PI3K–AKT signalling pathway.</title>
          <p>EGF binds EGFR and activates PI3K, which PTEN opposes. AKT activates mTOR and S6K, and inhibits FOXO3 and BAD. Arrows show activation and bars show inhibition.</p>
        </caption>
        <graphic xlink:href="figure2.png"/>
      </fig>
      <table-wrap id="t1">
        <label>Table 1</label>
        <caption><p>Median survival by treatment.</p></caption>
        <table>
          <thead><tr><th>Treatment</th><th>Dose (mg/kg)</th><th>Animals</th><th>Median survival (days)</th></tr></thead>
          <tbody>
            <tr><td>Vehicle</td><td>0</td><td>12</td><td>28</td></tr>
            <tr><td>AKT inhibitor</td><td>25</td><td>12</td><td>39</td></tr>
            <tr><td>AKT inhibitor</td><td>100</td><td>12</td><td>53</td></tr>
          </tbody>
        </table>
      </table-wrap>
    </sec>
  </body>
</article>
