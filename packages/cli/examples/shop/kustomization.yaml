resources: [budget.yaml, service.yaml]
