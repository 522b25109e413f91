<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-http-requests">
    <comment>HTTP requests</comment>
    <sub-class-of type="text/plain"/>
    <icon name="redial"/>
    <glob pattern="*.http"/>
    <glob pattern="*.rest" weight="40"/>
  </mime-type>
</mime-info>
