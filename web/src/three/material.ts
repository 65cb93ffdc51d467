// What the materials of particles and of models share: blending, and no writing of depth.
import {
  CustomBlending, DstColorFactor, OneFactor, OneMinusSrcAlphaFactor, OneMinusSrcColorFactor, ShaderMaterial, ZeroFactor,
} from 'three';
import type { ShaderMaterialParameters } from 'three';
import type { Look } from '../player.js';

const ADDING = { blendSrc: OneFactor, blendDst: OneFactor };

/** For colours that have been multiplied by their alpha. */
const BLENDS: Record<Look['blend'], ShaderMaterialParameters> = {
  alpha: { blendSrc: OneFactor, blendDst: OneMinusSrcAlphaFactor },
  additive: ADDING,
  'masked-additive': ADDING,
  screen: { blendSrc: OneFactor, blendDst: OneMinusSrcColorFactor },
  multiply: {
    blendSrc: DstColorFactor,
    blendDst: OneMinusSrcAlphaFactor,
    blendSrcAlpha: ZeroFactor,
    blendDstAlpha: OneFactor,
  },
};

const FRAGMENT_SHADER = /* glsl */ `
  #include <logdepthbuf_pars_fragment>
  uniform sampler2D image;
  varying vec2 place;
  varying vec4 tint;

  void main() {
    #include <logdepthbuf_fragment>
    vec4 color = texture2D(image, place);
    #ifdef STRAIGHT_ALPHA
      color.rgb *= color.a;
    #endif
    color *= tint;
    #ifdef IS_LIGHT
      // Light hides nothing. On a transparent canvas it gets the least alpha that can carry it.
      color.a = max(color.r, max(color.g, color.b));
    #endif
    // These are the screen's values already. Only a target in linear light needs them converted.
    if (linearToOutputTexel(vec4(0.5)).r == 0.5 && color.a > 0.0)
      color.rgb = sRGBTransferEOTF(color / color.a).rgb * color.a;
    gl_FragColor = color;
  }
`;

/** The vertex shader gives `place` in the uniform `image`, and a `tint` that is multiplied by its alpha. */
export function makeMaterial(blend: Look['blend'], parameters: ShaderMaterialParameters): ShaderMaterial {
  return new ShaderMaterial({
    ...parameters,
    ...BLENDS[blend],
    defines: { ...parameters.defines, IS_LIGHT: blend !== 'alpha' && blend !== 'multiply' },
    fragmentShader: FRAGMENT_SHADER,
    blending: CustomBlending,
    transparent: true,
    depthWrite: false,
    toneMapped: false,
  });
}
