# Heat makes a user in its domain for each handle.
heat_template_version: 2021-04-16
parameters:
  count: {type: number}
resources:
  handles:
    type: OS::Heat::ResourceGroup
    properties:
      count: {get_param: count}
      resource_def: {type: OS::Heat::WaitConditionHandle}
