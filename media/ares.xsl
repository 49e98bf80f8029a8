<?xml version="1.0" encoding="UTF-8"?>
<!--
  Turns an ARES game file or a dump into one web page that needs no other file:

      xsltproc -o page.html media/ares.xsl FILE
-->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
    xmlns:exsl="http://exslt.org/common"
    xmlns:str="http://exslt.org/strings"
    exclude-result-prefixes="exsl str">
  <xsl:output method="html" encoding="UTF-8" indent="no" doctype-system="about:legacy-compat"/>

  <xsl:key name="dumped" match="ares-dump/unit" use="@id"/>
  <xsl:key name="under" match="ares-dump/unit" use="@commander"/>

  <xsl:variable name="dump" select="/ares-dump"/>
  <!-- A dump's last game file is the one in force. -->
  <xsl:variable name="game" select="/ares | $dump/ares[last()]"/>
  <!-- With more units than this, only officers' beliefs are listed. -->
  <xsl:variable name="is-crowded" select="count($dump/unit) &gt; 2000"/>
  <!-- The obstacles that cover more than one tile, as they face north. -->
  <xsl:variable name="footprints"
      select="' hut 2x2 house 3x3 building 4x4 barn 4x6 church 4x8 tower 2x2 ruin 3x3 rubble 2x2 car 1x2 burning-car 1x2 truck 1x3 pillbox 2x2 '"/>

  <!-- The page -->

  <xsl:template match="/">
    <xsl:if test="not($game)">
      <xsl:message terminate="yes">This is neither an ARES game file nor a dump.</xsl:message>
    </xsl:if>
    <xsl:variable name="title">
      <xsl:choose>
        <xsl:when test="$dump or count($game/scenario) = 1">
          <xsl:apply-templates select="$game/scenario" mode="label"/>
          <xsl:if test="$dump">, turn <xsl:value-of select="$dump/@turn"/></xsl:if>
        </xsl:when>
        <xsl:when test="$game/scenario"><xsl:value-of select="count($game/scenario)"/> scenarios</xsl:when>
        <xsl:otherwise>Library</xsl:otherwise>
      </xsl:choose>
    </xsl:variable>
    <html lang="en">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <title><xsl:value-of select="$title"/></title>
        <xsl:call-template name="style"/>
      </head>
      <body>
        <header>
          <p class="kind">ARES <xsl:if test="$dump">dump</xsl:if><xsl:if test="not($dump)">game file</xsl:if></p>
          <h1><xsl:value-of select="$title"/></h1>
          <nav>
            <xsl:if test="$dump"><a href="#beliefs">Beliefs</a><a href="#armies">Order of battle</a><a href="#messages">Messages</a></xsl:if>
            <xsl:for-each select="/ares/scenario"><a href="#scenario-{@id}"><xsl:apply-templates select="." mode="label"/></a></xsl:for-each>
            <xsl:if test="$game/formation"><a href="#formations">Formations</a></xsl:if>
            <xsl:if test="$game/tactic"><a href="#tactics">Tactics</a></xsl:if>
            <xsl:if test="$game/doctrine"><a href="#doctrines">Doctrines</a></xsl:if>
          </nav>
        </header>
        <main>
          <xsl:apply-templates select="$dump | /ares/scenario"/>
          <xsl:if test="$game/formation">
            <h2 id="formations">Formations</h2>
            <p class="note">The men face up the page. The ringed slot is the leader's.</p>
            <div class="cards"><xsl:apply-templates select="$game/formation"/></div>
          </xsl:if>
          <xsl:if test="$game/tactic">
            <h2 id="tactics">Tactics</h2>
            <p class="note">Each route takes its share of the squad (below) towards the enemy (above).</p>
            <div class="cards wide"><xsl:apply-templates select="$game/tactic"/></div>
          </xsl:if>
          <xsl:if test="$game/doctrine">
            <h2 id="doctrines">Doctrines</h2>
            <div class="cards wide"><xsl:apply-templates select="$game/doctrine"/></div>
          </xsl:if>
        </main>
      </body>
    </html>
  </xsl:template>

  <xsl:template match="*" mode="label">
    <xsl:value-of select="@name[normalize-space()]"/>
    <xsl:if test="not(normalize-space(@name))"><xsl:value-of select="@id"/></xsl:if>
  </xsl:template>

  <xsl:template match="@*" mode="fact">
    <dt><xsl:value-of select="translate(name(), '-', ' ')"/></dt>
    <dd><xsl:value-of select="."/></dd>
  </xsl:template>

  <xsl:template match="@*" mode="chip">
    <span class="chip"><xsl:value-of select="name()"/><xsl:text> </xsl:text><b><xsl:value-of select="."/></b></span>
  </xsl:template>

  <!-- A game file -->

  <xsl:template match="scenario">
    <h2 id="scenario-{@id}"><xsl:apply-templates select="." mode="label"/></h2>
    <div class="overview">
      <figure>
        <svg xmlns="http://www.w3.org/2000/svg" class="map" viewBox="0 0 {@width} {@height}">
          <xsl:apply-templates select="." mode="ground"/>
          <xsl:apply-templates select="army//order | army/intel" mode="mark"/>
          <xsl:apply-templates select="army//*[@id]" mode="mark">
            <xsl:with-param name="size"><xsl:apply-templates select="." mode="mark-size"/></xsl:with-param>
          </xsl:apply-templates>
        </svg>
      </figure>
      <div>
        <p><xsl:value-of select="description"/></p>
        <dl>
          <xsl:apply-templates select="@id" mode="fact"/>
          <xsl:apply-templates select="." mode="facts"/>
        </dl>
        <xsl:call-template name="legend"/>
      </div>
    </div>
    <xsl:apply-templates select="place | objective[@id or @points] | trigger | expect" mode="term"/>
    <div class="pair"><xsl:apply-templates select="army"/></div>
  </xsl:template>

  <xsl:template match="*" mode="term">
    <p>
      <b><xsl:value-of select="concat(name(), ' ', @name, @id[not(../@name)], ' ')"/></b>
      <xsl:apply-templates select="@*[name() != 'id' and name() != 'name'] | when/@* | then/@*" mode="chip"/>
    </p>
  </xsl:template>

  <xsl:template match="scenario" mode="facts">
    <dt>map</dt>
    <dd><xsl:value-of select="concat(@width, ' × ', @height, ' tiles, ', 2 * @width, ' × ', 2 * @height, ' m')"/></dd>
    <xsl:apply-templates select="@turn-limit | rules/@*" mode="fact"/>
  </xsl:template>

  <xsl:template match="army">
    <section class="army {@side}">
      <h3><span class="side"><xsl:value-of select="@side"/></span> army<small><xsl:value-of select="count(.//*[@id])"/> in all</small></h3>
      <p><xsl:apply-templates select="@*[name() != 'side']" mode="chip"/></p>
      <xsl:for-each select="briefing">
        <p style="white-space: pre-line"><xsl:value-of select="."/></p>
      </xsl:for-each>
      <xsl:for-each select="intel">
        <p class="note">Told of <xsl:value-of select="@strength"/> enemies at <xsl:value-of select="concat(@x, ',', @y)"/>.</p>
      </xsl:for-each>
      <xsl:apply-templates select="general | colonel | captain"/>
    </section>
  </xsl:template>

  <xsl:template match="general | colonel | captain">
    <details>
      <xsl:if test="parent::army"><xsl:attribute name="open">open</xsl:attribute></xsl:if>
      <summary><xsl:apply-templates select="." mode="line"/><small><xsl:value-of select="1 + count(.//*[@id])"/> in all</small></summary>
      <xsl:apply-templates select="order"/>
      <xsl:apply-templates select="colonel | captain | grunt"/>
    </details>
  </xsl:template>

  <xsl:template match="grunt">
    <div class="man"><xsl:apply-templates select="." mode="line"/></div>
  </xsl:template>

  <xsl:template match="general | colonel | captain | grunt" mode="line">
    <span class="rank"><xsl:value-of select="name()"/></span>
    <b><xsl:apply-templates select="." mode="label"/></b>
    <span class="note"> at <xsl:value-of select="concat(@x, ',', @y, ' ')"/></span>
    <xsl:apply-templates select="@*[not(contains(' id name x y ', concat(' ', name(), ' ')))]" mode="chip"/>
  </xsl:template>

  <xsl:template match="order">
    <p class="order">
      <xsl:value-of select="concat(@kind, ' ', @x, ',', @y)"/>
      <xsl:if test="point"> by way of</xsl:if>
      <xsl:for-each select="point"><xsl:value-of select="concat(' ', @x, ',', @y)"/></xsl:for-each>
      <xsl:if test="@at-turn">, from turn <xsl:value-of select="@at-turn"/></xsl:if>
      <xsl:if test="@until">, until <xsl:if test="@until &gt;= 0">turn </xsl:if><xsl:value-of select="@until"/></xsl:if>
    </p>
  </xsl:template>

  <xsl:template match="doctrine">
    <div class="card">
      <h3><xsl:apply-templates select="." mode="label"/></h3>
      <dl><xsl:apply-templates select="@*[name() != 'name']" mode="fact"/></dl>
    </div>
  </xsl:template>

  <!-- A dump -->

  <xsl:template match="ares-dump">
    <div class="overview">
      <figure>
        <svg xmlns="http://www.w3.org/2000/svg" class="map" viewBox="0 0 {$game/scenario/@width} {$game/scenario/@height}">
          <xsl:apply-templates select="$game/scenario" mode="ground"/>
          <xsl:apply-templates select="unit[@rank != 'grunt' and @health &gt; 0]/order" mode="mark"/>
          <xsl:apply-templates select="unit" mode="mark">
            <xsl:sort select="@health &gt; 0"/>
            <xsl:with-param name="size"><xsl:apply-templates select="$game/scenario" mode="mark-size"/></xsl:with-param>
          </xsl:apply-templates>
        </svg>
      </figure>
      <div>
        <p><xsl:value-of select="$game/scenario/description"/></p>
        <xsl:for-each select="$game/scenario/army">
          <xsl:variable name="men" select="$dump/unit[@side = current()/@side]"/>
          <xsl:variable name="alive" select="count($men[@health &gt; 0])"/>
          <p class="strength {@side}">
            <b class="side"><xsl:value-of select="@side"/></b>
            <xsl:value-of select="concat(' ', $alive, ' of ', count($men), ' alive')"/>
            <span class="bar"><span style="width: {round(100 * $alive div count($men))}%"/></span>
          </p>
        </xsl:for-each>
        <dl>
          <xsl:apply-templates select="summary/@winner | summary/@reason" mode="fact"/>
          <xsl:apply-templates select="@scenario | @seed | @turn | summary/@shots | summary/@first-contact" mode="fact"/>
          <xsl:apply-templates select="$game/scenario" mode="facts"/>
          <xsl:for-each select="changed"><dt>values changed</dt><dd>after turn <xsl:value-of select="@after-turn"/></dd></xsl:for-each>
          <xsl:apply-templates select="@rules-version | @hash" mode="fact"/>
        </dl>
        <xsl:call-template name="legend"/>
      </div>
    </div>

    <h2 id="beliefs">Beliefs</h2>
    <p class="note">
      What each army's senior living officer believes: his own troops are filled and the enemy's are rings, paler with
      age. A thin line leads from each belief to the truth.
    </p>
    <div class="pair">
      <xsl:for-each select="$game/scenario/army">
        <xsl:for-each select="$dump/unit[@side = current()/@side and @rank != 'grunt' and @health &gt; 0]">
          <xsl:sort select="string-length(substring-before('general colonel captain', @rank))" data-type="number"/>
          <xsl:if test="position() = 1"><xsl:apply-templates select="." mode="picture"/></xsl:if>
        </xsl:for-each>
      </xsl:for-each>
    </div>

    <h2 id="armies">Order of battle</h2>
    <p class="note">The chain of command as it stands. Open a man to see what he believes.</p>
    <div class="pair">
      <xsl:for-each select="$game/scenario/army">
        <section class="army {@side}">
          <h3><span class="side"><xsl:value-of select="@side"/></span> army</h3>
          <p><xsl:apply-templates select="@*[name() != 'side']" mode="chip"/></p>
          <xsl:variable name="men" select="$dump/unit[@side = current()/@side]"/>
          <xsl:apply-templates select="$men[@health &gt; 0 and not(key('dumped', @commander)/@health &gt; 0)]">
            <xsl:with-param name="is-top" select="true()"/>
          </xsl:apply-templates>
          <xsl:if test="$men[not(@health &gt; 0)]">
            <details>
              <summary><b>The fallen</b><small><xsl:value-of select="count($men[not(@health &gt; 0)])"/> in all</small></summary>
              <xsl:for-each select="$men[not(@health &gt; 0)]">
                <div class="man" id="unit-{@id}"><xsl:apply-templates select="." mode="line"/></div>
              </xsl:for-each>
            </details>
          </xsl:if>
        </section>
      </xsl:for-each>
    </div>

    <h2 id="messages">Messages</h2>
    <details class="card">
      <summary><b>Under way</b><small><xsl:value-of select="count(messages/message)"/></small></summary>
      <table>
        <tr><th>from</th><th>to</th><th>what</th><th>sent</th><th>due</th></tr>
        <xsl:for-each select="messages/message">
          <tr>
            <td><xsl:apply-templates select="@from" mode="link"/></td>
            <td><xsl:apply-templates select="@to" mode="link"/></td>
            <td><xsl:value-of select="concat(@content, name(content/*), ' ', content/*/@kind)"/></td>
            <td><xsl:value-of select="@sent"/></td>
            <td><xsl:value-of select="@due"/></td>
          </tr>
        </xsl:for-each>
      </table>
    </details>
    <xsl:for-each select="given-orders/*">
      <p>
        On turn <xsl:value-of select="@turn"/> the user told <xsl:apply-templates select="@officer" mode="link"/> to
        <xsl:value-of select="concat(order/@kind, ' ', order/@tile)"/><xsl:if test="not(order)">carry on by himself</xsl:if>.
      </p>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="@*" mode="link">
    <a href="#unit-{.}"><xsl:apply-templates select="key('dumped', .)" mode="label"/></a>
  </xsl:template>

  <xsl:template match="unit" mode="line">
    <span class="rank"><xsl:value-of select="@rank"/></span>
    <b><xsl:apply-templates select="." mode="label"/></b>
    <span class="note"> at <xsl:value-of select="concat(@x, ',', @y, ' ')"/></span>
    <xsl:if test="@health &gt; 0">
      <span class="chip">health <b><xsl:value-of select="ceiling(@health)"/></b></span>
      <xsl:for-each select="order"><span class="chip"><xsl:value-of select="@kind"/><xsl:text> </xsl:text><b><xsl:value-of select="concat(@x, ',', @y)"/></b></span></xsl:for-each>
      <xsl:for-each select="mind/officer/plan"><span class="chip">plan <b><xsl:value-of select="@name"/></b></span></xsl:for-each>
      <xsl:for-each select="mind//nerve[@temper != 'steady']"><span class="chip alarm"><xsl:value-of select="@temper"/></span></xsl:for-each>
    </xsl:if>
  </xsl:template>

  <xsl:template match="unit">
    <xsl:param name="is-top" select="false()"/>
    <xsl:variable name="men" select="key('under', @id)[@health &gt; 0 and @id != current()/@id]"/>
    <details id="unit-{@id}">
      <xsl:if test="$is-top and @rank != 'grunt'"><xsl:attribute name="open">open</xsl:attribute></xsl:if>
      <summary><xsl:apply-templates select="." mode="line"/></summary>
      <xsl:if test="@rank != 'grunt' or not($is-crowded)"><xsl:apply-templates select="mind"/></xsl:if>
      <xsl:apply-templates select="$men"/>
    </details>
  </xsl:template>

  <xsl:template match="mind">
    <xsl:variable name="enemies" select="officer/groups/* | contacts/*"/>
    <xsl:if test="not($enemies)"><p class="note">He knows of no enemy.</p></xsl:if>
    <xsl:if test="$enemies">
      <table>
        <tr><th>enemy</th><th>believed</th><th>seen</th><th>told by</th><th>in truth</th></tr>
        <xsl:for-each select="$enemies">
          <xsl:sort select="name()" order="descending"/>
          <xsl:variable name="truth" select="key('dumped', @unit | @squad)"/>
          <tr>
            <td>
              <xsl:if test="@men"><xsl:value-of select="@men"/><xsl:if test="@squad"> with </xsl:if></xsl:if>
              <xsl:apply-templates select="@unit | @squad" mode="link"/>
              <xsl:if test="not($truth)"> rumoured</xsl:if>
            </td>
            <td><xsl:value-of select="stance/@tile"/><xsl:if test="@presence != 'there'">, <xsl:value-of select="@presence"/></xsl:if></td>
            <td>turn <xsl:value-of select="@seen"/></td>
            <td>
              <xsl:if test="@via = ancestor::unit/@id and $truth">his own eyes</xsl:if>
              <xsl:apply-templates select="@via[. != ancestor::unit/@id]" mode="link"/>
            </td>
            <td>
              <xsl:for-each select="$truth[@health &gt; 0]"><xsl:value-of select="concat(@x, ',', @y)"/></xsl:for-each>
              <xsl:if test="$truth[not(@health &gt; 0)]"><xsl:if test="@squad">leader </xsl:if>dead</xsl:if>
            </td>
          </tr>
        </xsl:for-each>
      </table>
    </xsl:if>
  </xsl:template>

  <xsl:template match="unit" mode="picture">
    <xsl:variable name="size"><xsl:apply-templates select="$game/scenario" mode="mark-size"/></xsl:variable>
    <figure class="army {@side}">
      <h3><span class="rank"><xsl:value-of select="@rank"/></span><xsl:apply-templates select="@id" mode="link"/></h3>
      <svg xmlns="http://www.w3.org/2000/svg" class="map" viewBox="0 0 {$game/scenario/@width} {$game/scenario/@height}">
        <use href="#ground-{generate-id($game/scenario)}" opacity="0.55"/>
        <xsl:apply-templates mode="belief"
            select="mind/officer/troops/*/*[@men &gt; 0] | mind/officer/groups/*[@presence = 'there'] | mind/contacts/*[@presence = 'there']">
          <xsl:with-param name="size" select="$size"/>
        </xsl:apply-templates>
        <xsl:apply-templates select="." mode="mark"><xsl:with-param name="size" select="$size"/></xsl:apply-templates>
      </svg>
    </figure>
  </xsl:template>

  <!-- Marks on a map -->

  <xsl:template match="scenario" mode="mark-size">
    <xsl:value-of select="0.4 + (@width + @height) div 900"/>
  </xsl:template>

  <!-- A unit: red is round and blue is square, and larger for a higher rank. -->
  <xsl:template match="*" mode="mark" xmlns="http://www.w3.org/2000/svg">
    <xsl:param name="size"/>
    <xsl:variable name="side" select="@side | ancestor::army/@side"/>
    <xsl:variable name="rank" select="concat(@rank, name(self::*[not(@rank)]))"/>
    <xsl:variable name="is-dead" select="self::unit and not(@health &gt; 0)"/>
    <xsl:variable name="level" select="string-length(substring-before('grunt  captaincolonelgeneral', $rank)) div 7"/>
    <xsl:variable name="reach" select="$size * (1 + 0.45 * $level)"/>
    <xsl:variable name="title"><xsl:value-of select="concat($rank, ' ')"/><xsl:apply-templates select="." mode="label"/></xsl:variable>
    <xsl:choose>
      <xsl:when test="$is-dead">
        <path class="fallen {$side}" d="M{@x + 0.5} {@y + 0.5}m{-$size} {-$size}l{2 * $size} {2 * $size}m0 {-2 * $size}l{-2 * $size} {2 * $size}">
          <title><xsl:value-of select="$title"/>, fallen</title>
        </path>
      </xsl:when>
      <xsl:otherwise>
        <rect class="unit {$side}" x="{@x + 0.5 - $reach}" y="{@y + 0.5 - $reach}" width="{2 * $reach}" height="{2 * $reach}"
            rx="{$reach * number($side = 'red')}">
          <title><xsl:value-of select="$title"/></title>
        </rect>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="order" mode="mark" xmlns="http://www.w3.org/2000/svg">
    <polyline class="way {../@side | ancestor::army/@side}" transform="translate(0.5 0.5)">
      <xsl:attribute name="points">
        <xsl:for-each select="(.. | preceding-sibling::order)[last()] | point"><xsl:value-of select="concat(@x, ',', @y, ' ')"/></xsl:for-each>
        <xsl:value-of select="concat(@x, ',', @y)"/>
      </xsl:attribute>
    </polyline>
  </xsl:template>

  <xsl:template match="intel" mode="mark" xmlns="http://www.w3.org/2000/svg">
    <xsl:variable name="size"><xsl:apply-templates select="../.." mode="mark-size"/></xsl:variable>
    <circle class="way {../@side}" cx="{@x + 0.5}" cy="{@y + 0.5}" r="{10 * $size}"/>
  </xsl:template>

  <!-- One of an officer's troops, or an enemy that he knows of. -->
  <xsl:template match="*" mode="belief" xmlns="http://www.w3.org/2000/svg">
    <xsl:param name="size"/>
    <xsl:variable name="own" select="ancestor::unit/@side"/>
    <xsl:variable name="side" select="($own[current()/@leader] | $game/scenario/army/@side[. != $own and not(current()/@leader)])"/>
    <xsl:variable name="x" select="substring-before(@tile | stance/@tile, ',') + 0.5"/>
    <xsl:variable name="y" select="substring-after(@tile | stance/@tile, ',') + 0.5"/>
    <xsl:variable name="age" select="$dump/@turn - (@seen | @as-of)"/>
    <xsl:variable name="reach" select="$size * (1.3 + 3.2 * number(@men &gt; 1))"/>
    <g class="{$side}" opacity="{0.35 + 0.65 div (1 + $age div 200)}">
      <title>
        <xsl:apply-templates select="key('dumped', @unit | @squad | @leader)" mode="label"/>
        <xsl:value-of select="concat(' as of turn ', @seen | @as-of)"/>
      </title>
      <xsl:for-each select="key('dumped', @unit | @squad | @leader)[@health &gt; 0]">
        <path class="tie" d="M{$x} {$y}L{@x + 0.5} {@y + 0.5}"/>
      </xsl:for-each>
      <circle cx="{$x}" cy="{$y}" r="{$reach}">
        <xsl:attribute name="class"><xsl:if test="@leader">unit</xsl:if><xsl:if test="not(@leader)">ring</xsl:if></xsl:attribute>
      </circle>
      <xsl:if test="@men &gt; 1"><text x="{$x}" y="{$y}" font-size="{4.6 * $size}"><xsl:value-of select="@men"/></text></xsl:if>
    </g>
  </xsl:template>

  <!-- The ground -->

  <xsl:template match="scenario" mode="ground" xmlns="http://www.w3.org/2000/svg">
    <xsl:variable name="scenario" select="."/>
    <!-- Of a tall map only some rows are drawn, each thicker. -->
    <xsl:variable name="stride" select="ceiling(@height div 400)"/>
    <g id="ground-{generate-id()}">
      <rect class="open" width="{@width}" height="{@height}"/>
      <xsl:for-each select="document('')/*/xsl:template[@name = 'legend']//li[@data-symbol]">
        <xsl:variable name="symbol" select="string(@data-symbol)"/>
        <xsl:variable name="ones" select="concat($symbol, '.=+:*~#')"/>
        <path class="terrain {@class}" stroke-width="{$stride + 0.05}">
          <xsl:attribute name="d">
            <xsl:text>M0 0</xsl:text>
            <xsl:for-each select="$scenario/terrain/row[(position() - 1) mod $stride = 0]">
              <xsl:call-template name="runs">
                <xsl:with-param name="mask" select="translate(normalize-space(), $ones, '10000000')"/>
                <xsl:with-param name="y" select="(position() - 0.5) * $stride"/>
              </xsl:call-template>
            </xsl:for-each>
          </xsl:attribute>
        </path>
      </xsl:for-each>
      <xsl:if test="function-available('str:tokenize')"><xsl:apply-templates select="elevation" mode="ground"/></xsl:if>
      <xsl:apply-templates select="obstacle | objective" mode="ground"/>
    </g>
  </xsl:template>

  <!-- A stroke for each run of ones. A long row is halved first, which keeps the recursion shallow. -->
  <xsl:template name="runs">
    <xsl:param name="mask"/>
    <xsl:param name="x" select="0"/>
    <xsl:param name="y"/>
    <xsl:if test="contains($mask, '1')">
      <xsl:variable name="start" select="string-length(substring-before($mask, '1'))"/>
      <xsl:variable name="rest" select="substring($mask, $start + 1)"/>
      <xsl:variable name="is-long" select="string-length($rest) &gt; 400"/>
      <xsl:variable name="run" select="string-length(substring-before(concat($rest, '0'), '0'))"/>
      <xsl:variable name="half" select="floor(string-length($rest) div 2)"/>
      <xsl:variable name="done" select="$half * number($is-long) + $run * number(not($is-long))"/>
      <xsl:if test="$is-long">
        <xsl:call-template name="runs">
          <xsl:with-param name="mask" select="substring($rest, 1, $half)"/>
          <xsl:with-param name="x" select="$x + $start"/>
          <xsl:with-param name="y" select="$y"/>
        </xsl:call-template>
      </xsl:if>
      <xsl:if test="not($is-long)"><xsl:value-of select="concat('M', $x + $start, ' ', $y, 'h', $run)"/></xsl:if>
      <xsl:call-template name="runs">
        <xsl:with-param name="mask" select="substring($rest, $done + 1)"/>
        <xsl:with-param name="x" select="$x + $start + $done"/>
        <xsl:with-param name="y" select="$y"/>
      </xsl:call-template>
    </xsl:if>
  </xsl:template>

  <!-- High ground is browner: a coarse grid of samples, blurred. -->
  <xsl:template match="elevation" mode="ground" xmlns="http://www.w3.org/2000/svg">
    <xsl:variable name="step" select="ceiling((../@width + ../@height) div 90)"/>
    <xsl:variable name="grid">
      <xsl:for-each select="row[(position() - 1) mod $step = floor($step div 2)]">
        <xsl:variable name="y" select="(position() - 1) * $step"/>
        <xsl:for-each select="str:tokenize(.)[(position() - 1) mod $step = floor($step div 2)]">
          <sample x="{(position() - 1) * $step}" y="{$y}" metres="{number()}"/>
        </xsl:for-each>
      </xsl:for-each>
    </xsl:variable>
    <xsl:variable name="samples" select="exsl:node-set($grid)/*[@metres = number(@metres)]"/>
    <xsl:variable name="sorted">
      <xsl:for-each select="$samples">
        <xsl:sort select="@metres" data-type="number"/>
        <xsl:if test="position() = 1 or position() = last()"><xsl:value-of select="concat(@metres, ' ')"/></xsl:if>
      </xsl:for-each>
    </xsl:variable>
    <xsl:variable name="low" select="substring-before($sorted, ' ')"/>
    <xsl:variable name="span" select="substring-after($sorted, ' ') - $low + 2"/>
    <filter id="blur-{generate-id()}"><feGaussianBlur stdDeviation="{0.6 * $step}"/></filter>
    <g class="relief" filter="url(#blur-{generate-id()})">
      <xsl:for-each select="$samples[@metres - $low &gt; $span div 25]">
        <path d="M{@x} {@y}h{$step}v{$step}h-{$step}" fill-opacity="{format-number((@metres - $low) div $span, '.##')}"/>
      </xsl:for-each>
    </g>
  </xsl:template>

  <xsl:template match="obstacle" mode="ground" xmlns="http://www.w3.org/2000/svg">
    <xsl:variable name="size" select="concat(substring-after($footprints, concat(' ', normalize-space(@kind), ' ')), '1x1')"/>
    <xsl:variable name="is-turned" select="number(floor((@facing + 405) div 90) mod 2 = 1)"/>
    <rect class="obstacle {@kind}" x="{@x}" y="{@y}"
        width="{substring($size, 1 + 2 * $is-turned, 1)}" height="{substring($size, 3 - 2 * $is-turned, 1)}"/>
  </xsl:template>

  <xsl:template match="objective" mode="ground" xmlns="http://www.w3.org/2000/svg">
    <circle class="objective" cx="{@x + 0.5}" cy="{@y + 0.5}" r="{sum(@radius) + 3 * number(not(@radius))}"/>
  </xsl:template>

  <xsl:template name="legend">
    <ul class="legend">
      <li class="rough" data-symbol=":">rough</li>
      <li class="forest" data-symbol="*">forest</li>
      <li class="water" data-symbol="~">water</li>
      <li class="rock" data-symbol="#">rock</li>
      <li class="road" data-symbol="=">road</li>
      <li class="bridge" data-symbol="+">bridge</li>
      <li class="relief">high ground</li>
      <li class="obstacle">obstacle</li>
      <li class="objective">objective</li>
    </ul>
    <p class="note">Red is round and blue is square; officers are larger. Dashed lines are orders<xsl:if test="not($dump)">, and a dashed ring is where an army is told that the enemy is</xsl:if>. Point at a man for his name.</p>
  </xsl:template>

  <!-- Formations and tactics -->

  <!-- The box around some points, with y upwards and a margin, as an SVG viewBox. -->
  <xsl:template name="view-box">
    <xsl:param name="points"/>
    <xsl:param name="margin"/>
    <xsl:variable name="xs">
      <xsl:for-each select="$points">
        <xsl:sort select="@x" data-type="number"/>
        <xsl:if test="position() = 1"><xsl:value-of select="@x - $margin"/>;</xsl:if>
        <xsl:if test="position() = last()"><xsl:value-of select="@x + $margin"/></xsl:if>
      </xsl:for-each>
    </xsl:variable>
    <xsl:variable name="ys">
      <xsl:for-each select="$points">
        <xsl:sort select="@y" data-type="number" order="descending"/>
        <xsl:if test="position() = 1"><xsl:value-of select="-@y - $margin"/>;</xsl:if>
        <xsl:if test="position() = last()"><xsl:value-of select="-@y + $margin"/></xsl:if>
      </xsl:for-each>
    </xsl:variable>
    <xsl:variable name="left" select="substring-before($xs, ';')"/>
    <xsl:variable name="top" select="substring-before($ys, ';')"/>
    <xsl:value-of select="concat($left, ' ', $top, ' ', substring-after($xs, ';') - $left, ' ', substring-after($ys, ';') - $top)"/>
  </xsl:template>

  <xsl:template match="formation">
    <figure class="card">
      <svg xmlns="http://www.w3.org/2000/svg" class="sketch">
        <xsl:attribute name="viewBox">
          <xsl:call-template name="view-box"><xsl:with-param name="points" select="slot"/><xsl:with-param name="margin" select="2"/></xsl:call-template>
        </xsl:attribute>
        <xsl:for-each select="slot">
          <xsl:if test="position() = 1"><circle class="leader" cx="{@x}" cy="{-@y}" r="0.56"/></xsl:if>
          <circle class="slot" cx="{@x}" cy="{-@y}" r="0.36"/>
        </xsl:for-each>
      </svg>
      <figcaption><b><xsl:apply-templates select="." mode="label"/></b><small><xsl:value-of select="count(slot)"/> slots</small></figcaption>
    </figure>
  </xsl:template>

  <xsl:template match="tactic">
    <xsl:variable name="men" select="sum(route/@share) + count(route[not(@share)])"/>
    <figure class="card">
      <svg xmlns="http://www.w3.org/2000/svg" class="sketch">
        <xsl:attribute name="viewBox">
          <xsl:call-template name="view-box">
            <xsl:with-param name="points" select="route/point | document('')/*/xsl:variable[@name = 'frame']/*"/>
            <xsl:with-param name="margin" select="0.2"/>
          </xsl:call-template>
        </xsl:attribute>
        <marker id="tip-{generate-id()}" viewBox="0 0 4 4" refX="2" refY="2" markerWidth="4" markerHeight="4" orient="auto">
          <path class="slot" d="M0 0L4 2L0 4z"/>
        </marker>
        <circle class="unit red" cy="-1" r="0.09"/>
        <xsl:for-each select="route">
          <xsl:variable name="share" select="(sum(@share) + number(not(@share))) div $men"/>
          <polyline class="route" stroke-width="{0.015 + 0.03 * $share}" marker-end="url(#tip-{generate-id(..)})">
            <xsl:attribute name="points">0,0<xsl:for-each select="point"><xsl:value-of select="concat(' ', @x, ',', -@y)"/></xsl:for-each></xsl:attribute>
          </polyline>
        </xsl:for-each>
        <rect class="slot" x="-0.08" y="-0.08" width="0.16" height="0.16"/>
      </svg>
      <figcaption>
        <b><xsl:apply-templates select="." mode="label"/></b>
        <small>
          <xsl:for-each select="route">
            <xsl:value-of select="format-number((sum(@share) + number(not(@share))) div $men, '0%')"/>
            <xsl:if test="position() != last()"> · </xsl:if>
          </xsl:for-each>
        </small>
      </figcaption>
    </figure>
  </xsl:template>

  <!-- What every drawing of a tactic takes in. -->
  <xsl:variable name="frame"><point x="-0.8" y="0"/><point x="0.8" y="1.3"/></xsl:variable>

  <xsl:template name="style">
    <style>
      :root { color-scheme: light dark; --page: #f3f2ec; --card: #fff; --ink: #24262b; --faint: #686c74; --line: #dcdad0; --link: #1a56b8 }
      @media (prefers-color-scheme: dark) {
        :root { --page: #15181c; --card: #1f2329; --ink: #e3e5e8; --faint: #9ba1ab; --line: #343a43; --link: #78b0ff }
      }
      * { box-sizing: border-box }
      body { margin: 0; background: var(--page); color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere }
      header, main { padding: 0 max(20px, 50% - 620px) 48px }
      header { padding-block: 24px 16px; margin-bottom: 28px; background: #24262b; color: #fff }
      h1 { margin: 0 0 10px; font-size: 30px }
      h2 { margin: 44px 0 12px; padding-bottom: 4px; border-bottom: 1px solid var(--line) }
      main h2:first-child { margin-top: 0 }
      h3 { margin: 0 0 8px }
      a { color: var(--link); text-decoration: none }
      nav a { display: inline-block; margin-right: 20px; color: #ffc933 }
      small { margin-left: 10px; font-size: 13px; font-weight: 400; white-space: nowrap }
      small, dt, th, .note, .rank { color: var(--faint) }
      .kind, .rank { font-size: 11px; font-weight: 600; letter-spacing: .08em; text-transform: uppercase }
      .kind { margin: 0; color: #b9bec7 }
      .rank { margin-right: 8px }
      .side { text-transform: capitalize }
      figure { margin: 0 }
      figcaption small { display: block; margin: 0; white-space: normal }
      dl { display: grid; grid-template-columns: max-content 1fr; gap: 2px 16px }
      dd { margin: 0 }
      .overview, .pair, .cards { display: grid; gap: 20px; align-items: start; margin-bottom: 20px }
      @media (min-width: 860px) { .overview { grid-template-columns: 3fr 2fr; gap: 28px } .pair { grid-template-columns: 1fr 1fr } }
      .overview p:first-child { margin-top: 0 }
      .cards { grid-template-columns: repeat(auto-fill, minmax(180px, 1fr)) }
      .cards.wide { grid-template-columns: repeat(auto-fill, minmax(260px, 1fr)) }
      .card, .army { min-width: 0; padding: 14px 16px; background: var(--card); border: 1px solid var(--line); border-radius: 8px }
      .army { border-top: 4px solid var(--colour) }
      .army p { margin: 4px 0 }
      summary { padding: 3px 0; cursor: pointer }
      details details, details .man, .army details p, .army table { margin-left: 18px }
      :target { outline: 2px solid #ffc933 }
      .chip { display: inline-block; margin-right: 4px; padding: 0 7px; border-radius: 9px; background: var(--page); font-size: 12px }
      .alarm { background: #ffc933; color: #24262b }
      .order { padding-left: 8px; border-left: 3px solid var(--colour) }
      table { width: calc(100% - 18px); margin-block: 4px 8px; border-collapse: collapse; font-size: 13px }
      th, td { padding: 1px 10px 1px 0; border-bottom: 1px solid var(--line); text-align: left; font-weight: 400; overflow-wrap: normal }
      .bar, .bar span { display: block; height: 8px; border-radius: 4px; background: var(--line) }
      .bar span { background: var(--colour) }
      .legend { display: flex; flex-wrap: wrap; gap: 2px 14px; padding: 0; list-style: none; font-size: 13px }
      .legend li::before { content: ""; display: inline-block; width: 11px; height: 11px; margin-right: 5px; background: var(--colour); border: 1px solid #0003 }
      .red { --colour: #d63c2f } .blue { --colour: #2468d4 }
      .rough { --colour: #d8cca6 } .forest { --colour: #a9c98c } .water { --colour: #9cc7e2 } .rock { --colour: #8d8983 }
      .road { --colour: #fff8dc } .bridge { --colour: #a98655 } .relief { --colour: #b07a34 } .obstacle { --colour: #55524e }
      .tree, .pine, .shrub, .hedge { --colour: #5f8a4c; rx: .5px } .objective { --colour: #8a3fb0 }
      svg { display: block; width: 100% }
      rect, circle, path, text { fill: var(--colour) }
      svg text { font-weight: 700; text-anchor: middle; dominant-baseline: central }
      .army .map { background: #fff }
      .map { max-height: 88vh; border-radius: 6px }
      .sketch { height: 140px; --colour: #2468d4 }
      .wide .sketch { height: 190px }
      rect.open { fill: #e7e5cf }
      path.terrain { fill: none; stroke: var(--colour) }
      g.relief { opacity: .45 }
      .unit, .fallen, .way, .tie, .ring, .leader, circle.objective { vector-effect: non-scaling-stroke; stroke: var(--colour) }
      .unit { stroke: #fff; stroke-width: .6 }
      .unit + text { fill: #fff }
      .ring { fill: #fff; stroke-width: 2 }
      .fallen { opacity: .45 }
      .way, .leader, .route { fill: none }
      .way { stroke-dasharray: 5 4; opacity: .7 }
      .leader { stroke: #e0a800; stroke-width: 2 }
      .route { stroke: var(--colour); stroke-linejoin: round }
      circle.objective { fill-opacity: .12; stroke-width: 2 }
    </style>
  </xsl:template>
</xsl:stylesheet>
