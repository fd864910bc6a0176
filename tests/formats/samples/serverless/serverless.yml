service: shop
provider:
  name: aws
  stage: ${opt:stage, 'dev'}
params:
  default: { suffix: users }
custom:
  dev:
    table: ${self:service}-${param:suffix}
resources:
  - ${file(resources.yml)}
