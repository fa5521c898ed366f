/** The module that defines <profile-viewer>. The files that it loads stand beside it. */
import type { ProfileViewer as ProfileViewerElement } from './element/api.js';
import { defineViewer } from './element/viewer.js';
import { servedAssets } from './engine/served-assets.js';

export type * from './element/api.js';
export type ProfileViewer = ProfileViewerElement;
export const ProfileViewer: new () => ProfileViewer = defineViewer(servedAssets);
