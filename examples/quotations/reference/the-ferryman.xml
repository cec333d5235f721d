<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>The Ferryman</title></titleStmt>
      <publicationStmt><p>An invented play.</p></publicationStmt>
      <sourceDesc><p>Born digital.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text xml:lang="en">
    <body>
      <div type="act" n="1">
        <div type="scene" n="1">
          <stage>A landing, before dawn.</stage>
          <sp>
            <speaker>Osric Vane</speaker>
            <l n="1">Who hails the boat before the cocks are up?</l>
            <l>The fog lies on the water like a debt,</l>
            <l>And no man crosses till the half is paid.</l>
          </sp>
          <sp>
            <speaker>Maudlin</speaker>
            <l>A widow with a basket and a writ.</l>
            <l n="5">I have outwalked my shoes and my good name.</l>
          </sp>
        </div>
      </div>
      <div type="act" n="2">
        <div type="scene" n="1">
          <stage>Midstream.</stage>
          <sp>
            <speaker>Osric Vane</speaker>
            <l n="1">Both banks look fairest from the other side;</l>
            <l>I know, who spend my life in leaving them.</l>
            <l>Sit still, and trim the boat, and hold your grief</l>
            <l>As you would hold a pitcher in a crowd.</l>
          </sp>
        </div>
      </div>
    </body>
  </text>
</TEI>
