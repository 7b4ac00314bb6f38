version: "2.0"
mark-server:
  input: [server, text]
  output:
    name: <% task(read).result.content.server.name %>
  tasks:
    read:
      action: std.http
      input:
        url: <% $.server %>
        headers: {X-Auth-Token: <% $.openstack.auth_token %>}
      on-success: [mark]
    mark:
      action: std.http
      input:
        url: <% $.server %>/metadata/workflow
        method: PUT
        headers: {X-Auth-Token: <% $.openstack.auth_token %>}
        json: {meta: {workflow: <% $.text %>}}
