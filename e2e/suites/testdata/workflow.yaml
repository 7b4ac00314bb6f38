# Reads a server's name from Nova, and gives the server a property. login is an application credential.
version: "2.0"
mark-server:
  input: [keystone, login, server, text]
  output:
    name: <% task(read).result.content.server.name %>
  tasks:
    log-in:
      action: std.http
      input:
        url: <% $.keystone %>auth/tokens
        method: POST
        json:
          auth:
            identity:
              methods: [application_credential]
              application_credential: <% $.login %>
      publish:
        headers:
          X-Auth-Token: <% task().result.headers.get('X-Subject-Token') %>
      on-success: [read]
    read:
      action: std.http url=<% $.server %> headers=<% $.headers %>
      on-success: [mark]
    mark:
      action: std.http url="<% $.server %>/metadata/workflow" method="PUT" headers=<% $.headers %>
      input:
        json:
          meta:
            workflow: <% $.text %>
