root: true
extends: eslint:recommended
env: {es2020: true}
rules:
  eqeqeq: error
  max-len: [error, 130]
  no-nested-ternary: error
  no-var: error
  prefer-const: [error, {destructuring: all}]
  semi: error
overrides:
  - {files: [examples/web/*.js], env: {browser: true, commonjs: true}}
  - {files: [tests/web/*.js], env: {node: true}}
