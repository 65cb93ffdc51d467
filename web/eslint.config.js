import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default typescript.config(
  js.configs.recommended,
  typescript.configs.strict,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: 'error',
      'max-len': ['error', 120],
      'no-nested-ternary': 'error',
      'prefer-const': 'error',
      semi: 'error',
    },
  },
{
    files: ['tests/web/*.js'],
    languageOptions: { sourceType: 'commonjs' },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  {
    // scripts/lint runs from the top of the project, and an editor from this folder.
    files: ['{web/,}{src,site}/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
);
