<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.redial.Redial</id>
  <name>Redial</name>
  <summary>See exactly what retries do</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Redial is an API client. Compose a request, choose a fixed, scheduled or exponential retry strategy, and watch
      each attempt and each wait on a timeline. Requests are plain .http files, and there is no account or telemetry.
    </p>
    <ul>
      <li>Import curl commands, Postman collections, OpenAPI documents and HAR recordings</li>
      <li>Break any API on purpose, and audit how a client retries</li>
      <li>Compare policies, simulate retry storms, and export the winner as code</li>
    </ul>
  </description>
  <launchable type="desktop-id">redial.desktop</launchable>
  <provides>
    <binary>redial-gui</binary>
    <mediatype>text/x-http-requests</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2027-01-04"/>
  </releases>
</component>
