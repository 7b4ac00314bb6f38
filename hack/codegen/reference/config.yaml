processor:
  ignoreTypes: ["List$"]
  ignoreFields: ["TypeMeta$", "ObjectMeta$"]
