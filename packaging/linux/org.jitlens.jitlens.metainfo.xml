<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.jitlens.jitlens</id>
  <name>jitlens</name>
  <summary>See what the JIT did to your code, why, and what to change</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      An explorer for the logs of V8 (Node, Deno, Chromium) and HotSpot. It records a program, ranks what slows it down,
      and names the cause and the line to change.
    </p>
    <ul>
      <li>Inline caches, shapes and deoptimizations, marked in the source</li>
      <li>Inlining decisions with their reasons</li>
      <li>C2 and TurboFan graphs, and annotated machine code</li>
      <li>Comparison of two runs, and a check for continuous integration</li>
    </ul>
  </description>
  <launchable type="desktop-id">jitlens.desktop</launchable>
  <provides>
    <binary>jitlens</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
